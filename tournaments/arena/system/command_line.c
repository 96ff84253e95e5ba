#include "tournaments/arena/system/command_line.h"

#include "protocol/formats/file.h"

#include <string.h>

static bool is_separator(char letter)
{
#ifdef _WIN32
    return letter == '/' || letter == '\\';
#else
    return letter == '/';
#endif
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
        rest = copy_word(rest, word);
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
