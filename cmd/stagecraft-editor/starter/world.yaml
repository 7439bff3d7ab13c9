# Who and what is in the world. Positions count from the top left, with y going down.
entities:
  hero:
    at: [60, 100]
    shape: {circle: 8}
    body: dynamic
    tags: [Player]

  keeper:
    at: [190, 50]
    shape: {circle: 8}
    body: kinematic
    interactable: {prompt: Talk}
    scripts: [Keeper]

  gate:
    at: [260, 100]
    shape: {box: [10, 50]}
    body: static

  shrine:
    at: [400, 100]
    volume: {circle: 36}

  west_wall:
    shape:
      segment: [[260, 70], [260, 0], [0, 0], [0, 200], [260, 200], [260, 130]]
      radius: 5
    body: static

  east_wall:
    shape:
      segment: [[260, 0], [480, 0], [480, 200], [260, 200]]
      radius: 5
    body: static

# What the game's own code will do. Until there is a game, the editor shows each call.
actions:
  give_item:
    fields: {item: text}
