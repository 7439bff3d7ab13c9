entities:
  hero:
    at: [0, 0]
    shape: {circle: 8}
    body: dynamic
    tags: [Player]
