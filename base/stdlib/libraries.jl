# The standard libraries in the image, one to a line. Each is `NAME/NAME.jl` in this folder.
require(Base, :Libdl)
require(Base, :Logging)
require(Base, :Printf)
require(Base, :Random)
require(Base, :Test)
