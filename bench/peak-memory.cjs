// Preloaded into each measured process: reports its peak resident size, in KB, on descriptor 3.
process.on('exit', () => process.getBuiltinModule('node:fs').writeSync(3, `${process.resourceUsage().maxRSS}`));
