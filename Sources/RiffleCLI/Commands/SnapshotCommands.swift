let snapshotCommands: [Command] = []
