# On a pipe the loop has no prompts, and its modes, `err`, hooks and transformations still work.
mkdir -p "$JOULE_DEPOT_PATH/config" folder
echo 'atreplinit(repl -> (println("hook ", nameof(typeof(repl))); repl.options.iocontext[:compact] = true))' \
    > "$JOULE_DEPOT_PATH/config/startup.jl"
SHELL=/bin/sh "$JULIA" -i 2>&1 << 'END' | sed "s|$PWD|.|"
1 / 3
x = [1,
     2]; # not shown
"a;"
# only a comment
ans
for i in 1:3 x = x .+ i end
print(x, '\n')
fail(n) = throw(KeyError(n));
fail(1)
err[1].exception
struct Shy end; Base.show(io::IO, ::Shy) = throw(KeyError(:shy))
Shy()
1 +* 2
@which fail(2)
name = "two words; echo \$(date) 'no'";
;printf '[%s]\n' $name "<$name>" $(1:2) '$name' | cat
;cd folder
basename(pwd())
import REPL; REPL.activate(Base)
@__MODULE__
Main.REPL.activate()
include_string(REPL.softscope, Main, "n = 0; for i in 1:4 n += i end; n")
"Short.\n\n# Extended help\n\nLong." topic = 1;
?topic
??topic
?topci
?⊻
END
