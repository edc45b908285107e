// The CRC-32C checksum, by the processor's own instruction.
#include "support/common.h"
#include <nmmintrin.h>

// Continues the checksum `crc` of earlier data.
uint32_t crc32c_update(uint32_t crc, const uint8_t *bytes, size_t length)
{
    uint64_t state = ~crc;
    for (; length >= sizeof(uint64_t); bytes += sizeof(uint64_t), length -= sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes, sizeof word);
        state = _mm_crc32_u64(state, word);
    }
    for (size_t i = 0; i < length; i++)
        state = _mm_crc32_u8((uint32_t)state, bytes[i]);
    return ~(uint32_t)state;
}
