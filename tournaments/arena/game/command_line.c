#include "tournaments/arena/game/command_line.h"

#include "engine/platform/file.h"

#include <stdlib.h>
#include <string.h>

static bool is_separator(char letter)
{
    return letter && strchr(PATH_SEPARATORS, letter);
}

/* Adds the ending that the system lets people leave out, unless the file exists without. */
static bool complete_program(Buffer *path)
{
    if (file_kind(buffer_text(path)) != FILE_PLAIN)
        buffer_add(path, PROGRAM_ENDING);
    return file_kind(buffer_text(path)) == FILE_PLAIN;
}

/* The length of the longest run of words at the start that is a file's path, or 0 if that is
 * only one word. The shell has taken the quotes from "cmd=./brain v2/pb". */
static size_t measure_spaced_path(const char *text)
{
    Buffer path = {0};
    size_t longest = 0;
    for (size_t end = strcspn(text, " "); text[end];) {
        end += 1 + strcspn(text + end + 1, " ");
        buffer_clear(&path);
        buffer_add_bytes(&path, text, end);
        if (strpbrk(buffer_text(&path), PATH_SEPARATORS) && complete_program(&path))
            longest = end;
    }
    buffer_free(&path);
    return longest;
}

/* Copies one word and returns what follows it, or NULL when a quote stays open. */
static const char *copy_word(const char *text, char *word)
{
    bool is_quoted = false;
    for (; *text && (is_quoted || *text != ' '); text++) {
        if (*text == '\\' && text[1] && strchr(" \"\\", text[1]))
            *word++ = *++text;
        else if (*text == '"')
            is_quoted = !is_quoted;
        else
            *word++ = *text;
    }
    *word = '\0';
    return is_quoted ? NULL : text;
}

static void split_off_folder(CommandLine *command)
{
    char *program = command->words[0];
    char *name = program + strlen(program);
    while (name > program && !is_separator(name[-1]))
        name--;
    const size_t length = (size_t)(name - program);
    memcpy(command->folder, program, length);
    command->folder[length] = '\0';
    command->file_name = name;
    if (length > 0) {
        command->words[0] = name - 2;
        name[-2] = '.';
    }
}

bool command_line_parse(const char *text, CommandLine *command, Error *error)
{
    if (strlen(text) >= MAX_COMMAND_BYTES)
        return error_set(error, "a command may have at most %d bytes", MAX_COMMAND_BYTES - 1);

    char *word = command->storage + 1; /* Leaves room to turn "/x" into "./x". */
    int count = 0;
    for (const char *rest = text + strspn(text, " "); *rest; rest += strspn(rest, " ")) {
        if (count == MAX_COMMAND_WORDS)
            return error_set(error, "a command may have at most %d words", MAX_COMMAND_WORDS);
        const size_t path_length = count == 0 ? measure_spaced_path(rest) : 0;
        memcpy(word, rest, path_length);
        rest = copy_word(rest + path_length, word + path_length);
        if (!rest)
            return error_set(error, "a quote is not closed in '%s'", text);
        command->words[count++] = word;
        word += strlen(word) + 1;
    }
    command->words[count] = NULL;
    if (count == 0)
        return error_set(error, "the command is empty");
    split_off_folder(command);
    return true;
}

void command_line_locate_file(Buffer *out, const CommandLine *command, const char *path)
{
    const bool has_drive = path[0] && path[1] == ':' && is_separator(path[2]);
    buffer_printf(out, "%s%s", is_separator(path[0]) || has_drive ? "" : command->folder, path);
}

void command_line_locate_program(Buffer *out, const CommandLine *command)
{
    const char *folders = command->folder[0] ? NULL : getenv("PATH");
    while (folders && *folders) {
        const int length = (int)strcspn(folders, PATH_LIST_SEPARATOR);
        buffer_printf(out, "%.*s%s%s", length, folders, length > 0 ? "/" : "", command->file_name);
        if (complete_program(out))
            return;
        buffer_clear(out);
        folders += length + (folders[length] != '\0');
    }
    command_line_locate_file(out, command, command->file_name);
    complete_program(out);
}

void command_line_from_argument(Buffer *out, const char *argument)
{
    if (file_kind(argument) != FILE_PLAIN) {
        buffer_add(out, argument);
        return;
    }
    if (!strpbrk(argument, "/\\"))
        buffer_add(out, "./");
    for (; *argument; argument++) {
        if (strchr(" \"\\", *argument))
            buffer_add_char(out, '\\');
        buffer_add_char(out, *argument);
    }
}
