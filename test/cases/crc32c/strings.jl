using CRC32c
foreach(text -> println(repr(crc32c(text))), ("", "123456789", "naïve ∑", "\xff\0", SubString("<123456789>", 2, 10)))
