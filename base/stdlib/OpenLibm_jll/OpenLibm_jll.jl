"Names the C mathematics library for `ccall`. In Joule that is the system's own."
module OpenLibm_jll

export libopenlibm

"The library's file name."
const libopenlibm = "libm.so.6"

end
