"""A game that 0.1.0 stored kept no map. It plays on the file of that name, and its state may count on the order of
the terrain. So new terrain goes in a new file, which the scenario then lists."""

import zlib

import msgspec
import pytest

from rules.core.bundled import our_map

TERRAIN_CHECKSUMS = {
    "bank": 0x1067F8AD,
    "safe-house": 0xC09EB8EF,
    "foundry": 0xFAF16C3B,
    "market": 0x8A842C57,
    "park": 0x1DC6181C,
    "settlement": 0xF5BCD749,
    "waterworks": 0x27C2AB63,
    "crossroads": 0x0497C333,
    "village": 0x798E4AA1,
    "quarantine-line": 0xFA6BFAA9,
    "main-street": 0xC73E2F2B,
    "open-range": 0x63CDD5F6,
    "stock-pens": 0x5C57B0D6,
}


@pytest.mark.parametrize(("name", "checksum"), TERRAIN_CHECKSUMS.items())
def test_a_released_map_keeps_its_terrain(name, checksum):
    assert zlib.crc32(msgspec.json.encode(our_map(name).features)) == checksum
