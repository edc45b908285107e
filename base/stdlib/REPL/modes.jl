# The four modes of the main REPL.

with_module(prompt::String) = Base.active_module() === Main ? prompt : string('(', Base.active_module(), ") ", prompt)
offer_code(text::Vector{Char}, hint::Bool) = REPLCompletions.offer_code(text, Base.active_module(); hint)
no_offer() = REPLCompletions.Offer(String[], 1)

code_mode(repl::AbstractREPL) =
    Mode(; name=:julia, is_code=true, color=() -> repl.prompt_color, offer=offer_code,
         prompt=() -> with_module(is_numbered(repl) ? "In [$(repl.count + 1)]: " : "julia> "),
         respond=text -> respond_to_code(repl, text))

function respond_with_help(repl::AbstractREPL, query::String)
    document = help(outstream(repl), query)
    document === nothing || display(document)
end

help_mode(repl::AbstractREPL) =
    Mode(; name=:help, key='?', prompt=() -> with_module("help?> "), color=() -> repl.help_color, offer=offer_code,
         respond=query -> respond_with_help(repl, query), takes_blank=true)

shell_mode(repl::AbstractREPL) =
    Mode(; name=:shell, key=';', is_sticky=true, prompt=() -> "shell> ", color=() -> repl.shell_color,
         offer=(text, hint) -> hint ? no_offer() : REPLCompletions.offer_command(text, Base.active_module()),
         respond=line -> run_shell_line(outstream(repl), line, Base.active_module()))

# The package manager is loaded when its mode is first entered.
package_manager() = Base.require(Base.standard_library_id("Pkg"))
call_package_mode(name::Symbol, arguments...) = invokelatest(() -> getglobal(package_manager().REPLMode, name)(arguments...))

# A damaged project must not keep the user from the commands that would mend it.
function package_prompt()
    try
        return call_package_mode(:promptf)::String
    catch failure
        failure isa InterruptException ? rethrow() : return "pkg> "
    end
end

function offer_package_words(text::Vector{Char}, hint::Bool)
    hint && return no_offer()
    return REPLCompletions.Offer(call_package_mode(:completions, String(text)), skip_backward(!isspace, text, length(text)) + 1)
end

function respond_with_packages(repl::AbstractREPL, line::String)
    refusal = Union{package_manager().Types.PkgError,package_manager().Resolve.ResolverError}
    try
        call_package_mode(:pkgstr, line)
    catch failure
        failure isa refusal || rethrow()
        Base.display_error(repl.t.err_stream, [(failure, nothing)])
    end
end

package_mode(repl::AbstractREPL) =
    Mode(; name=:pkg, key=']', is_sticky=true, prompt=package_prompt, color=() -> Base.text_colors[:blue],
         offer=offer_package_words, respond=line -> respond_with_packages(repl, line))

standard_modes(repl::AbstractREPL) = Mode[code_mode(repl), help_mode(repl), shell_mode(repl), package_mode(repl)]
