# The standard libraries. Those that Joule has are evaluated into the system image, and count as
# loaded, with their `__init__` run, only once a program asks for them.

struct StandardLibrary
    uuid::UUID
    version::Union{VersionNumber,Nothing}
    dependencies::Vector{String}
end

# Each line of the table has a name, a UUID, a version and the dependencies.
function read_standard_libraries(table::String)
    libraries = Dict{String,StandardLibrary}()
    for line in split(table, '\n'; keepempty=false)
        name, uuid, version, dependencies... = split(line)
        libraries[name] = StandardLibrary(UUID(uuid), tryparse(VersionNumber, version), dependencies)
    end
    return libraries
end

# All of Julia's, as manifests must list them for Julia to read; and Debugger, which stands in for
# the package of that name.
const STANDARD_LIBRARIES = read_standard_libraries("""
    ArgTools                     0dad84c5-d112-42e6-8d28-ef12dabb789f 1.1.2
    Artifacts                    56f22d72-fd6d-98f1-02f0-08ddc0907c33 1.11.0
    Base64                       2a0f44e3-6c83-55bd-87e4-b1978d98bd5f 1.11.0
    CRC32c                       8bf52ea8-c179-5cab-976a-9e18b702a9bc 1.11.0
    CompilerSupportLibraries_jll e66e0078-7015-5450-92f7-15fbd957f2ae 1.3.0+1    Artifacts Libdl
    Dates                        ade2ca70-3891-5945-98fb-dc099432e06a 1.11.0     Printf
    Debugger                     31a5f54b-26ea-5ae9-a837-f05ce5417438 0.7.0      InteractiveUtils REPL
    DelimitedFiles               8bb1440f-4735-579b-a4ab-409b98df4dab 1.9.1      Mmap
    Distributed                  8ba89e20-285c-5b6f-9357-94700520ee1b 1.11.0     Random Serialization Sockets
    Downloads                    f43a241f-c20a-4ad4-852c-f6b1247861c6 1.7.0      ArgTools FileWatching LibCURL NetworkOptions
    FileWatching                 7b1f6079-737a-58dc-b8bc-7a2ca5c1b5ee 1.11.0
    Future                       9fa8497b-333b-5362-9e8d-4d0656e87820 1.11.0     Random
    GMP_jll                      781609d7-10c4-51f6-84f2-b8444358ff6d 6.3.0+2    Artifacts Libdl
    InteractiveUtils             b77e0a4c-d291-57a0-90e8-8db25a27a240 1.11.0     Markdown
    JuliaSyntaxHighlighting      ac6e5ff7-fb65-4e79-a425-ec3bc9c03011 1.12.0     StyledStrings
    LLD_jll                      d55e3150-da41-5e91-b323-ecfd1eec6109 18.1.7+5   Artifacts Libdl Zlib_jll libLLVM_jll
    LLVMLibUnwind_jll            47c5dbc3-30ba-59ef-96a6-123e260183d9 19.1.4+0   Artifacts Libdl
    LazyArtifacts                4af54fe1-eca0-43a8-85a7-787d91b784e3 1.11.0     Artifacts Pkg
    LibCURL                      b27032c2-a3e7-50c8-80cd-2d36dbcbfd21 0.6.4      LibCURL_jll MozillaCACerts_jll
    LibCURL_jll                  deac9b47-8bc7-5906-a0fe-35ac56dc84c0 8.15.0+0   Artifacts LibSSH2_jll Libdl OpenSSL_jll Zlib_jll nghttp2_jll
    LibGit2                      76f85450-5226-5b5a-8eaa-529ad045b433 1.11.0     LibGit2_jll NetworkOptions Printf SHA
    LibGit2_jll                  e37daf67-58a4-590a-8e99-b0245dd2ffc5 1.9.0+0    Artifacts LibSSH2_jll Libdl OpenSSL_jll
    LibSSH2_jll                  29816b5a-b9ab-546f-933c-edad1886dfa8 1.11.3+1   Artifacts Libdl OpenSSL_jll
    LibUV_jll                    183b4373-6708-53ba-ad28-60e28bb38547 2.0.1+20   Artifacts Libdl
    LibUnwind_jll                745a5e78-f969-53e9-954f-d19f2f74f4e3 1.8.1+2    Artifacts Libdl
    Libdl                        8f399da3-3557-5675-b5ff-fb832c97cbdb 1.11.0
    LinearAlgebra                37e2e46d-f89d-539d-b4ee-838fcccc9c8e 1.12.0     Libdl OpenBLAS_jll libblastrampoline_jll
    Logging                      56ddb016-857b-54e1-b83d-db4d58db5568 1.11.0
    MPFR_jll                     3a97d323-0669-5f0c-9066-3539efd106a3 4.2.2+0    Artifacts GMP_jll Libdl
    Markdown                     d6f4376e-aef5-505a-96c1-9c027394607a 1.11.0     Base64 JuliaSyntaxHighlighting StyledStrings
    Mmap                         a63ad114-7e13-5084-954f-fe012c677804 1.11.0
    MozillaCACerts_jll           14a3606d-f60d-562e-9121-12d972cd8159 2025.11.04
    NetworkOptions               ca575930-c2e3-43a9-ace4-1e988b2c1908 1.3.0
    OpenBLAS_jll                 4536629a-c528-5b80-bd46-f80d51c5b363 0.3.29+0   Artifacts CompilerSupportLibraries_jll Libdl
    OpenLibm_jll                 05823500-19ac-5b8b-9628-191a04bc5112 0.8.7+0    Artifacts Libdl
    OpenSSL_jll                  458c3c95-2e84-50aa-8efc-19380b2a3a95 3.5.4+0    Artifacts Libdl
    PCRE2_jll                    efcefdf7-47ab-520b-bdef-62a2eaa19f15 10.44.0+1  Artifacts Libdl
    Pkg                          44cfe95a-1eb2-52ea-b672-e2afdf69b78f 1.12.1     Artifacts Dates Downloads FileWatching LibGit2 Libdl Logging Markdown Printf Random SHA TOML Tar UUIDs p7zip_jll
    Printf                       de0858da-6303-5e67-8744-51eddeeeb8d7 1.11.0     Unicode
    Profile                      9abbd945-dff8-562f-b5e8-e1ebf5ef1b79 1.11.0     StyledStrings
    REPL                         3fa0cd96-eef1-5676-8a61-b3b8758bbffb 1.11.0     InteractiveUtils JuliaSyntaxHighlighting Markdown Sockets StyledStrings Unicode
    Random                       9a3f8284-a2c9-5f02-9a11-845980a1fd5c 1.11.0     SHA
    SHA                          ea8e919c-243c-51af-8825-aaa63cd721ce 0.7.0
    Serialization                9e88b42a-f829-5b0c-bbe9-9e923198166b 1.11.0
    SharedArrays                 1a1011a3-84de-559e-8e89-a11a2f7dc383 1.11.0     Distributed Mmap Random Serialization
    Sockets                      6462fe0b-24de-5631-8697-dd941f90decc 1.11.0
    SparseArrays                 2f01184e-e22b-5df5-ae63-d93ebab69eaf 1.12.0     Libdl LinearAlgebra Random Serialization SuiteSparse_jll
    Statistics                   10745b16-79ce-11e8-11f9-7d13ad32a3b2 1.11.2     LinearAlgebra
    StyledStrings                f489334b-da3d-4c2e-b8f0-e476e12c162b 1.11.0
    SuiteSparse                  4607b0f0-06f3-5cda-b6b1-a6196a1729e9 none       Libdl LinearAlgebra Serialization SparseArrays
    SuiteSparse_jll              bea87d4a-7f5b-5778-9afe-8cc45184846c 7.8.3+2    Artifacts Libdl libblastrampoline_jll
    TOML                         fa267f1f-6049-4f14-aa54-33bafae1ed76 1.0.3      Dates
    Tar                          a4e569a6-e804-4fa4-b0f3-eef7a1d5b13e 1.10.0     ArgTools SHA
    Test                         8dfed614-e22c-5e08-85e1-65c5234f0b40 1.11.0     InteractiveUtils Logging Random Serialization
    UUIDs                        cf7118a7-6976-5b1a-9a39-7adc72f591a4 1.11.0     Random SHA
    Unicode                      4ec0a83e-493e-50e2-b9ac-8f72acf5a8f5 1.11.0
    Zlib_jll                     83775a58-1f1d-513f-b197-d71354ab007a 1.3.1+2    Libdl
    dSFMT_jll                    05ff407c-b0c1-5878-9df8-858cc2e60c36 2.2.5+2    Artifacts Libdl
    libLLVM_jll                  8f36deef-c2a5-5394-99ed-8e07531fb29a 18.1.7+5   Artifacts Libdl
    libblastrampoline_jll        8e850b90-86db-534c-a0d3-1478176c7d93 5.15.0+0   Artifacts Libdl
    nghttp2_jll                  8e850ede-7688-5339-a07c-302acd2aaf8d 1.64.0+1   Artifacts Libdl
    p7zip_jll                    3f19e933-33d8-53b3-aaab-bd5110c3b7a0 17.7.0+0   Artifacts CompilerSupportLibraries_jll Libdl
    """)

function standard_library_id(name::String)
    library = get(STANDARD_LIBRARIES, name, nothing)
    return library === nothing ? nothing : PkgId(library.uuid, name)
end

# What `"@stdlib"` expands to. Nothing is read from it.
standard_library_folder() = string(dirname(Sys.BINDIR), "/share/joule/stdlib")

struct BuiltLibrary
    root::Module
    modules::Vector{Any}
    imports::Vector{PkgId}
end

const BUILT_LIBRARIES = Dict{String,BuiltLibrary}()
const BUILDING_IMAGE = RefValue(true)

is_built_in(id::PkgId) = haskey(BUILT_LIBRARIES, id.name) && STANDARD_LIBRARIES[id.name].uuid === id.uuid

function standard_record(id::PkgId)
    folder = string(standard_library_folder(), "/", id.name)
    record = PackageRecord(id, string(folder, "/", id.name, ".jl"), folder)
    for imported in BUILT_LIBRARIES[id.name].imports
        record.dependencies[imported.name] = imported.uuid
    end
    return record
end

# Evaluates a library while the system image is built, unless that is done already.
function build_standard_library(name::String)
    id = @something(standard_library_id(name), error("$name is missing from the table of standard libraries"))
    push!(get(Vector{PkgId}, task_local_storage(), :IMPORTS), id)
    haskey(BUILT_LIBRARIES, name) && return BUILT_LIBRARIES[name].root
    record = PackageRecord(id, "/stdlib/$name/$name.jl", "/stdlib/$name")
    package = Package(record, nothing, nothing, Any[], nothing, STANDARD_LIBRARIES[name].version)
    imports = PkgId[]
    task_local_storage(() -> evaluate_package!(package, path -> Core.include(__toplevel__, path)), :IMPORTS, imports)
    delete!(loaded_modules, id)
    BUILT_LIBRARIES[name] = BuiltLibrary(package.root, filter(mod -> invokelatest(isdefinedglobal, mod, :__init__), package.modules), unique!(imports))
    return package.root
end

function adopt_standard_library!(package::Package)
    library = BUILT_LIBRARIES[package.record.id.name]
    foreach(require, library.imports)
    package.modules = library.modules
    return register_root!(package, library.root)
end
