"""The mechanical layer: clichés, anchors, passives, readability and length."""
