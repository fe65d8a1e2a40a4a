let initCommands: [Command] = []
