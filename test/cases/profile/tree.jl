# The tree shows each line under its caller, and its options prune it.
include("samples.inc")
Profile.print(DATA, FRAMES)
Profile.print(DATA, FRAMES; C=true, recur=:flat, mincount=19)
Profile.print(DATA, FRAMES; maxdepth=0, groupby=:thread)
Profile.print(DATA, FRAMES; noisefloor=2.5, threads=1)
