# Package images: what one process adds to the images beneath it, saved for other processes to load.
# docs/internals/image.md says what survives.

"""
    begin_package_image()

Start recording a package: methods that are defined from here on are part of it. Whatever it depends
on must come from images, loaded before or after this call.
"""
begin_package_image() = ccall(:image_begin_package, Cvoid, ())

"""
    save_package_image(path, value, notes::String; code=true) -> id::UInt64

Write, atomically, an image of `value` and the package's methods, with machine code for what it has
run often or named in `precompile`. Compiling stops for good, so the process should then end.
"""
function save_package_image(path::AbstractString, @nospecialize(value), notes::String; code::Bool=true)
    return ccall(:image_save_package, UInt64, (Cstring, Any, Any, Bool), path, value, notes, code)
end

"""
    describe_package_image(path) -> (id, notes) or nothing

Read only the header and notes. Gives `nothing` unless the file suits this build, system image and processor.
"""
describe_package_image(path::AbstractString) =
    ccall(:image_describe_package, Any, (Cstring,), path)::Union{Nothing,Tuple{UInt64,String}}

"""
    load_package_image(path) -> value

Add the package's modules, methods and machine code to this process; no `__init__` is run. If the file
is damaged, or needs an image that is not loaded, this throws and changes nothing.
"""
load_package_image(path::AbstractString) = ccall(:image_load_package, Any, (Cstring,), path)
