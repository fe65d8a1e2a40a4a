let serveCommands: [Command] = []
