prefabs:
  Base:
    variables: {hp: 3}
