# What each key does. A key that is not here types itself, unless it is a control.

control(letter::Char) = string(Char(Int(letter) & 0x1f))

const KEYMAP = Dict{String,Any}(key => action for (action, keys) in (
    enter => ("\r",),
    break_line => ("\e\r",),
    complete => ("\t", "\e[Z"),
    cancel => (control('C'),),
    delete_or_close => (control('D'),),
    clear_screen => (control('L'),),
    suspend => (control('Z'),),
    edit_externally => ("\ee",),
    paste => (PASTE_START,),

    move_left => ("\e[D", control('B')),
    move_right => ("\e[C", control('F')),
    move_word_left => ("\eb", "\e[1;5D"),
    move_word_right => ("\ef", "\e[1;5C"),
    move_line_start => ("\e[H", control('A')),
    move_line_end => ("\e[F", control('E')),
    select_left => ("\e[1;2D",),
    select_right => ("\e[1;2C",),
    select_up => ("\e[1;2A",),
    select_down => ("\e[1;2B",),
    set_mark => (control('@'),),
    drop_region => (control('G'),),
    exchange_mark => (control('X'),),

    go_up => ("\e[A", control('P')),
    go_down => ("\e[B", control('N')),
    recall_previous => ("\ep", "\e[5~"),
    recall_next => ("\en", "\e[6~"),
    recall_first => ("\e<",),
    recall_last => ("\e>",),
    search_backward => (control('R'),),
    search_forward => (control('S'),),
    insert_last_word => ("\e.",),

    delete_backward => ("\x7f",),
    delete_forward => ("\e[3~",),
    kill_word_left => ("\e\x7f",),
    kill_word_right => ("\ed",),
    kill_to_space => (control('W'),),
    kill_line_left => (control('U'),),
    kill_line_right => (control('K'),),
    kill_region => ("\eW",),
    copy_region => ("\ew",),
    yank => (control('Y'),),
    yank_older => ("\ey",),
    undo => (control('_'),),
    redo => ("\e_",),

    transpose_characters => (control('T'),),
    move_line_up => ("\e[1;3A",),
    move_line_down => ("\e[1;3B",),
    indent_line => ("\e[1;3C",),
    outdent_line => ("\e[1;3D",),
    uppercase_word => ("\eu",),
    lowercase_word => ("\el",),
    titlecase_word => ("\ec",)) for key in keys)

const KILLING_ACTIONS = Any[kill_word_left, kill_word_right, kill_to_space, kill_line_left, kill_line_right]
const SELECTING_ACTIONS = Any[select_left, select_right, select_up, select_down]
