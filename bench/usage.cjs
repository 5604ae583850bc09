// Preloaded into a measured process. It tells its CPU time and peak size when asked, or else at its end on descriptor 3.
const usage = () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return { cpuMs: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1024 };
};

if (process.send) process.on('message', () => process.send(usage())).channel.unref();
else if (process.getBuiltinModule('node:worker_threads').isMainThread)
  process.on('exit', () => process.getBuiltinModule('node:fs').writeSync(3, JSON.stringify(usage())));
