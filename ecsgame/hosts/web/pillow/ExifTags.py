class Base:
    Orientation = 0x0112
