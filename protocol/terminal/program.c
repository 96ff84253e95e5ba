#include "protocol/terminal/program.h"

#include "protocol/formats/ascii.h"
#include "protocol/terminal/terminal.h"

#include <stdarg.h>
#include <string.h>

static void print_and_free(FILE *stream, Buffer *text)
{
    terminal_print(stream, text);
    buffer_free(text);
}

static void print_program_help(const Program *program, FILE *stream)
{
    Buffer out = {0};
    buffer_printf(&out, "%s\n\nUsage: %s COMMAND [OPTIONS]\n\n", program->summary, program->name);
    for (const Command *command = program->commands; command->name; command++)
        buffer_printf(&out, "  %-10s %s\n  %-10s   %s\n", command->name, command->summary, "",
                      command->example);
    if (program->notes)
        buffer_printf(&out, "\n%s", program->notes);
    buffer_printf(&out, "\n'%s COMMAND --help' lists a command's options; --version the version.\n",
                  program->name);
    print_and_free(stream, &out);
}

static void print_command_help(const Invocation *invocation, const Flag *const *tables)
{
    const Command *command = invocation->command;
    Buffer out = {0};
    buffer_printf(&out, "%s\n\nUsage: %s %s %s\n\n", command->summary, invocation->program->name,
                  command->name, command->usage);
    flags_write_help(&out, tables);
    buffer_printf(&out, "\nExample: %s\n", command->example);
    print_and_free(stdout, &out);
}

PRINTF_LIKE(2, 0)
static void complain(const Invocation *invocation, const char *format, va_list arguments)
{
    Buffer message = {0};
    buffer_vprintf(&message, format, arguments);
    (void)fflush(stdout);
    terminal_print_line(stderr, "%s%s%s: %s", invocation->program->name,
                        invocation->command ? " " : "",
                        invocation->command ? invocation->command->name : "",
                        message.has_failed ? "out of memory" : buffer_text(&message));
    buffer_free(&message);
}

ExitStatus invocation_fail(const Invocation *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(invocation, format, arguments);
    va_end(arguments);
    return STATUS_FAILED;
}

ExitStatus invocation_misuse(const Invocation *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(invocation, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "Try '%s%s%s --help'.\n", invocation->program->name,
                  invocation->command ? " " : "",
                  invocation->command ? invocation->command->name : "");
    return STATUS_USAGE;
}

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-help") == 0 ||
           strcmp(argument, "-h") == 0;
}

bool invocation_parse(Invocation *invocation, const Flag *const *tables, ExitStatus *status)
{
    for (int i = 0; i < invocation->count && strcmp(invocation->arguments[i], "--") != 0; i++) {
        if (asks_for_help(invocation->arguments[i])) {
            print_command_help(invocation, tables);
            *status = STATUS_DONE;
            return false;
        }
    }
    Error error;
    const bool is_parsed = flags_parse(tables, invocation->arguments, &invocation->count, &error);
    *status = is_parsed ? STATUS_DONE : invocation_misuse(invocation, "%s", error.message);
    return is_parsed;
}

bool invocation_parse_flags_only(Invocation *invocation, const Flag *const *tables,
                                 ExitStatus *status)
{
    if (!invocation_parse(invocation, tables, status))
        return false;
    if (invocation->count > 0)
        *status = invocation_misuse(invocation, "unexpected argument %s", invocation->arguments[0]);
    return invocation->count == 0;
}

static bool implies_first_command(const Invocation *invocation)
{
    const Program *program = invocation->program;
    bool is_told = false;
    for (int i = 0; program->telling_flag && i < invocation->count; i++) {
        const char *argument = invocation->arguments[i];
        if (strcmp(argument, program->commands->name) == 0)
            return false;
        is_told |= strcmp(argument + ascii_starts_with(argument, "--"), program->telling_flag) == 0;
    }
    return is_told && invocation->arguments[0][0] == '-';
}

/* Finds the command, which options may precede, and takes it out of the arguments. */
static bool take_command(Invocation *invocation)
{
    if (implies_first_command(invocation)) {
        invocation->command = invocation->program->commands;
        return true;
    }
    char **arguments = invocation->arguments;
    for (int i = 0; i < invocation->count && (i == 0 || arguments[0][0] == '-'); i++) {
        for (const Command *command = invocation->program->commands; command->name; command++) {
            if (strcmp(arguments[i], command->name) != 0)
                continue;
            memmove((void *)(arguments + 1), (void *)arguments, (size_t)i * sizeof *arguments);
            invocation->command = command;
            invocation->arguments++;
            invocation->count--;
            return true;
        }
    }
    return false;
}

static void drop_second_dashes(Invocation *invocation)
{
    for (int i = 0; i < invocation->count && strcmp(invocation->arguments[i], "--") != 0; i++)
        if (strncmp(invocation->arguments[i], "--", 2) == 0)
            invocation->arguments[i]++;
}

static ExitStatus dispatch(Invocation *invocation)
{
    const Program *program = invocation->program;
    if (invocation->count < 1) {
        print_program_help(program, stderr);
        return STATUS_USAGE;
    }
    char help_flag[] = "--help";
    if (strcmp(invocation->arguments[0], "help") == 0)
        invocation->arguments[0] = help_flag;
    if (strcmp(invocation->arguments[0], "--version") == 0 ||
        strcmp(invocation->arguments[0], "-version") == 0) {
        printf("%s %s\n", program->name, SENTE_VERSION);
        return STATUS_DONE;
    }
    if (take_command(invocation)) {
        if (program->has_one_dash)
            drop_second_dashes(invocation);
        return invocation->command->run(invocation);
    }
    if (asks_for_help(invocation->arguments[0])) {
        print_program_help(program, stdout);
        return STATUS_DONE;
    }
    if (invocation->arguments[0][0] == '-')
        return invocation_misuse(invocation, "no command among the arguments");
    return invocation_misuse(invocation, "unknown command '%.40s'", invocation->arguments[0]);
}

int program_run(const Program *program, int argc, char **argv)
{
    streams_start(&argc, &argv);
    Invocation invocation = {.program = program, .arguments = argv + 1, .count = argc - 1};
    const ExitStatus status = dispatch(&invocation);
    if (fflush(stdout) != 0 || ferror(stdout))
        return invocation_fail(&invocation, "cannot write to the standard output");
    return status;
}
