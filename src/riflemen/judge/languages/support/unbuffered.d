// The site's own stub never flushes, so stdout cannot be buffered there.
import core.stdc.stdio;

shared static this() { setvbuf(stdout, null, _IONBF, 0); }
