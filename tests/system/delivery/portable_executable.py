"""What a Windows program needs from the system that runs it."""

import re

from console_client import run

OBJDUMP = "x86_64-w64-mingw32-objdump"
SYSTEM_DLLS = {"kernel32.dll", "msvcrt.dll", "ntdll.dll", "shell32.dll"}


def foreign_dlls(path):
    """The DLLs in its import table that are not part of Windows."""
    names = re.findall(r"DLL Name: (\S+)", run(OBJDUMP, "-p", path).stdout)
    assert names
    return {name.lower() for name in names} - SYSTEM_DLLS


def aligned_stack_moves(path):
    """Moves that fault unless the stack is aligned to 32 bytes, which Windows does not promise."""
    code = run(OBJDUMP, "-d", "--no-show-raw-insn", path).stdout
    wide = [line for line in code.splitlines() if "%ymm" in line or "%zmm" in line]
    assert wide
    return [line for line in wide if re.search(r"vmov(dqa|ap[sd]).*\(%r[sb]p", line)]
