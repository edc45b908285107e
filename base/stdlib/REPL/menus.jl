"Small menus that the user picks from with the arrow keys."
module TerminalMenus

using ..REPL.Terminals: TTYTerminal, read_key, with_raw

export MultiSelectMenu, Pager, RadioMenu, request
public Config, MultiSelectConfig, cancel, config, header, keypress, numoptions, options, pick, printMenu, selected, writeline

# A menu is mutable, and has the fields `pagesize` and `pageoffset`; a configured one also `config`.
abstract type AbstractMenu end
abstract type AbstractConfig end
abstract type ConfiguredMenu{C<:AbstractConfig} <: AbstractMenu end

const CHARSETS = (ascii=(cursor='>', up_arrow='^', down_arrow='v', updown_arrow='I', checked="[X]", unchecked="[ ]"),
                  unicode=(cursor='→', up_arrow='↑', down_arrow='↓', updown_arrow='↕', checked="✓", unchecked="⬚"))
marks(charset::Symbol) = get(() -> throw(ArgumentError("charset must be :ascii or :unicode, not :$charset")), CHARSETS, charset)

"""
    Config(; charset=:ascii, cursor, up_arrow, down_arrow, updown_arrow, scroll_wrap=false, ctrl_c_interrupt=true)

How a menu looks, whether its ends join, and whether Ctrl-C throws rather than cancels.
"""
struct Config <: AbstractConfig
    cursor::Char
    up_arrow::Char
    down_arrow::Char
    updown_arrow::Char
    scroll_wrap::Bool
    ctrl_c_interrupt::Bool
end
Config(; charset::Symbol=:ascii, cursor::Char=marks(charset).cursor, up_arrow::Char=marks(charset).up_arrow,
       down_arrow::Char=marks(charset).down_arrow, updown_arrow::Char=marks(charset).updown_arrow,
       scroll_wrap::Bool=false, ctrl_c_interrupt::Bool=true) =
    Config(cursor, up_arrow, down_arrow, updown_arrow, scroll_wrap, ctrl_c_interrupt)

"A `Config` with two more keywords: the text of a `checked` and of an `unchecked` box."
struct MultiSelectConfig <: AbstractConfig
    config::Config
    checked::String
    unchecked::String
end
MultiSelectConfig(; charset::Symbol=:ascii, checked::String=marks(charset).checked,
                  unchecked::String=marks(charset).unchecked, others...) =
    MultiSelectConfig(Config(; charset, others...), checked, unchecked)

const DEFAULTS = Dict{Symbol,Any}()

"Set the keywords of `MultiSelectConfig` for menus that are made from now on."
function config(; scroll::Symbol=:na, settings...)
    scroll === :na || (DEFAULTS[:scroll_wrap] = scroll === :wrap)
    merge!(DEFAULTS, settings)
    return nothing
end
default_config(; settings...) = Config(; filter(setting -> !(setting.first in (:checked, :unchecked)), DEFAULTS)..., settings...)

settings(::AbstractMenu) = default_config()
settings(menu::ConfiguredMenu) = menu.config isa MultiSelectConfig ? menu.config.config : menu.config

"`pick(menu, cursor)` answers Enter, and returns whether the menu is done."
function pick end

"`cancel(menu)` answers `q` or Ctrl-C, which end the menu."
function cancel end

"`writeline(io, menu, index, is_cursor)` writes one option."
function writeline end

"The options of a menu. A new kind defines either this or `numoptions`."
options(menu::AbstractMenu) = menu.options

"The number of options of a menu."
numoptions(menu::AbstractMenu) = length(options(menu))

"What `request` returns for a menu."
selected(menu::AbstractMenu) = menu.selected

"The text above a menu."
header(::AbstractMenu) = ""

"`keypress(menu, code)` answers any other key, and returns whether the menu is done."
keypress(::AbstractMenu, ::UInt32) = false

function page_size(items::Vector, pagesize::Int)
    isempty(items) && error("a menu needs at least one option")
    pagesize == -1 || pagesize >= 1 || error("pagesize must be at least 1")
    return pagesize == -1 ? length(items) : min(pagesize, length(items))
end

"""
    RadioMenu(options; pagesize=10, keybindings=Char[], settings...)

A menu of which `request` returns the index of the one option that is picked, or -1.
"""
mutable struct RadioMenu <: ConfiguredMenu{Config}
    options::Vector{String}
    keybindings::Vector{Char}
    pagesize::Int
    pageoffset::Int
    selected::Int
    config::Config
end
RadioMenu(items::Vector{<:AbstractString}; pagesize::Int=10, keybindings::Vector{Char}=Char[], settings...) =
    RadioMenu(items, keybindings, page_size(items, pagesize), 0, -1, default_config(; settings...))

pick(menu::RadioMenu, cursor::Int) = (menu.selected = cursor; true)
cancel(menu::RadioMenu) = menu.selected = -1
writeline(io::IO, menu::RadioMenu, index::Int, ::Bool) = print(io, replace(menu.options[index], "\n" => "\\n"))
function keypress(menu::RadioMenu, code::UInt32)
    index = findfirst(==(Char(code)), menu.keybindings)
    return index !== nothing && pick(menu, index)
end

"""
    MultiSelectMenu(options; pagesize=10, selected=Int[], settings...)

A menu of which `request` returns the set of the indices that are checked.
"""
mutable struct MultiSelectMenu <: ConfiguredMenu{MultiSelectConfig}
    options::Vector{String}
    pagesize::Int
    pageoffset::Int
    selected::Set{Int}
    config::MultiSelectConfig
end
MultiSelectMenu(items::Vector{<:AbstractString}; pagesize::Int=10, selected=Int[], settings...) =
    MultiSelectMenu(items, page_size(items, pagesize), 0, Set{Int}(selected), MultiSelectConfig(; DEFAULTS..., settings...))

header(::MultiSelectMenu) = "[press: Enter=toggle, a=all, n=none, d=done, q=abort]"
pick(menu::MultiSelectMenu, cursor::Int) = (symdiff!(menu.selected, cursor); false)
cancel(menu::MultiSelectMenu) = empty!(menu.selected)
writeline(io::IO, menu::MultiSelectMenu, index::Int, ::Bool) =
    print(io, index in menu.selected ? menu.config.checked : menu.config.unchecked, ' ', replace(menu.options[index], "\n" => "\\n"))
function keypress(menu::MultiSelectMenu, code::UInt32)
    key = lowercase(Char(code))
    key == 'a' && union!(menu.selected, eachindex(menu.options))
    key == 'n' && empty!(menu.selected)
    return key == 'd'
end

"`Pager(text; pagesize=10)` is a menu that only scrolls through the lines of a text."
mutable struct Pager <: ConfiguredMenu{Config}
    options::Vector{String}
    pagesize::Int
    pageoffset::Int
    selected::Nothing
    config::Config
end
function Pager(text::AbstractString; pagesize::Int=10, settings...)
    lines = split(chomp(text), '\n')
    return Pager(lines, page_size(lines, pagesize), 0, nothing, default_config(; settings...))
end

pick(::Pager, ::Int) = true
cancel(::Pager) = nothing
writeline(io::IO, pager::Pager, index::Int, ::Bool) = print(io, pager.options[index])

"Draw a menu over the `oldstate` lines that it took before, and return the number that it takes."
function printMenu(io::IO, menu::AbstractMenu, cursor::Int; oldstate::Union{Int,Nothing}=nothing, init::Bool=false)
    look, count = settings(menu), numoptions(menu)
    menu.pageoffset = clamp(menu.pageoffset, max(cursor - menu.pagesize, 0), max(cursor - 1, 0))
    page = menu.pageoffset+1:min(menu.pageoffset + menu.pagesize, count)
    lines = String[line for line in eachsplit(header(menu), '\n'; keepempty=false)]
    for i in page
        has_above, has_below = i == first(page) && i > 1, i == last(page) && i < count
        arrow = has_above && has_below ? look.updown_arrow : has_above ? look.up_arrow : has_below ? look.down_arrow : ' '
        push!(lines, string(arrow, i == cursor ? look.cursor : ' ', ' ', sprint(writeline, menu, i, i == cursor; context=io)))
    end
    # Wrapping is off meanwhile, so that each line takes one row.
    print(io, something(oldstate, 0) > 1 ? "\e[$(oldstate - 1)A" : "", "\r\e[J\e[?7l", join(lines, "\r\n"), "\e[?7h")
    return length(lines)
end

function moved_cursor(menu::AbstractMenu, cursor::Int, key::String)
    count = numoptions(menu)
    step = key == "\e[A" ? -1 : key == "\e[B" ? 1 : key == "\e[5~" ? -menu.pagesize : key == "\e[6~" ? menu.pagesize :
           key == "\e[H" ? -count : key == "\e[F" ? count : 0
    return key in ("\e[A", "\e[B") && settings(menu).scroll_wrap ? mod1(cursor + step, count) : clamp(cursor + step, 1, count)
end

# Returns whether the menu is done.
function answer(menu::AbstractMenu, cursor::Ref{Int}, key::String)
    key == "\x03" && settings(menu).ctrl_c_interrupt && throw(InterruptException())
    key in ("q", "\x03", "") && (cancel(menu); return true)
    key == "\r" && return pick(menu, cursor[])
    startswith(key, '\e') || return isvalid(key) && keypress(menu, UInt32(key[1]))
    cursor[] = moved_cursor(menu, cursor[], key)
    return false
end

"""
    request([terminal], [message], menu; cursor=1)

Show a menu until the user is done with it, and return `TerminalMenus.selected(menu)`.
"""
function request(terminal::TTYTerminal, menu::AbstractMenu; cursor::Union{Int,Ref{Int}}=1, suppress_output::Bool=false)
    position, output = cursor isa Int ? Ref(cursor) : cursor, suppress_output ? devnull : terminal.out_stream
    with_raw(terminal) do
        lines = printMenu(output, menu, position[])
        try
            while !answer(menu, position, read_key(terminal.in_stream))
                lines = printMenu(output, menu, position[]; oldstate=lines)
            end
        finally
            println(output)
        end
    end
    return selected(menu)
end
request(terminal::TTYTerminal, message::AbstractString, menu::AbstractMenu; options...) =
    (println(terminal, message); request(terminal, menu; options...))
request(menu::AbstractMenu; options...) = request(TTYTerminal(), menu; options...)
request(message::AbstractString, menu::AbstractMenu; options...) = request(TTYTerminal(), message, menu; options...)

end
