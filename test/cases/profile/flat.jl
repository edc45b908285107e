# The list counts a line once for each sample, in the order that is asked for.
include("samples.inc")
Profile.print(DATA, FRAMES; format=:flat)
Profile.print("report.txt", DATA, FRAMES; format=:flat, sortedby=:overhead, mincount=20)
print(read("report.txt", String))
