# Fetching a URL into a file, with libcurl.

const LIBCURL = "libcurl.so.4"
const CURLOPT_WRITEDATA, CURLOPT_URL, CURLOPT_ERRORBUFFER, CURLOPT_FAILONERROR, CURLOPT_FOLLOWLOCATION = 10001, 10002, 10010, 45, 52

function fetch_url(url::String, file::Ptr{Cvoid})
    session = ccall((:curl_easy_init, LIBCURL), Ptr{Cvoid}, ())
    session == C_NULL && error("libcurl could not start")
    message = zeros(UInt8, 256)
    GC.@preserve url message begin
        for (option, value) in (CURLOPT_URL => Int(pointer(url)), CURLOPT_WRITEDATA => Int(file), CURLOPT_ERRORBUFFER => Int(pointer(message)),
                                CURLOPT_FAILONERROR => 1, CURLOPT_FOLLOWLOCATION => 1)
            @ccall LIBCURL.curl_easy_setopt(session::Ptr{Cvoid}, option::Cint; value::Int)::Cint
        end
        status = @ccall gc_safe = true LIBCURL.curl_easy_perform(session::Ptr{Cvoid})::Cint
        ccall((:curl_easy_cleanup, LIBCURL), Cvoid, (Ptr{Cvoid},), session)
        status == 0 || error("could not download ", url, ": ", unsafe_string(pointer(message)))
    end
end

"""
    download(url, path=tempname()) -> path

Save what `url` names in the file `path`, which is left as it was if that fails. The thread waits meanwhile.
"""
function download(url::AbstractString, path::AbstractString=tempname())
    '\0' in url && throw_embedded_nul(url)
    mktempdir(dirname(abspath(path))) do folder
        partial = joinpath(folder, "partial")
        file = ccall(:fopen, Ptr{Cvoid}, (Cstring, Cstring), partial, "we")
        systemerror("opening file $(repr(partial))", file == C_NULL)
        try
            fetch_url(String(url), file)
        finally
            systemerror("writing $(repr(path))", ccall(:fclose, Cint, (Ptr{Cvoid},), file) != 0)
        end
        rename(partial, path)
    end
    return path
end
