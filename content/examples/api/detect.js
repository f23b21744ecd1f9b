const isSupported = typeof document.modelContext?.registerTool === "function";
console.log(isSupported); // Logs: true
