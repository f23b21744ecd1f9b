const isSupported = typeof window.toolManager?.registerTool === "function";
console.log(isSupported); // Logs: true
