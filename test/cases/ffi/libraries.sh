# A library may be found through DL_LOAD_PATH, or loaded on first use.
mkdir folder
echo 'int answer = 42; int twice(int x) { return 2 * x; }' > twice.c
cc -shared -fPIC twice.c -o folder/libtwice.so
cp folder/libtwice.so libdeferred.so
cat > main.jl <<'END'
using Libdl
push!(DL_LOAD_PATH, abspath("folder"))
println(ccall((:twice, "libtwice"), Cint, (Cint,), 4))

is_loaded() = any(endswith("libdeferred.so"), dllist())
announce() = println("loaded")
const deferred = LazyLibrary(LazyLibraryPath(pwd(), "libdeferred.so"); on_load_callback = announce)
twice(x) = @ccall deferred.twice(x::Cint)::Cint
println(is_loaded())
println(sum(twice, 1:1000), " ", is_loaded(), " ", unsafe_load(Ptr{Cint}(dlsym(deferred, :answer))))
println(RTLD_LAZY | RTLD_GLOBAL, " ", Base.Libc.Libdl.dlext)
END
"$JULIA" main.jl
