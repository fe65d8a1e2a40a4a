let queueCommands: [Command] = []
