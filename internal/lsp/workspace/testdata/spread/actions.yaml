actions:
  other_commands: {fields: {command: text}}
