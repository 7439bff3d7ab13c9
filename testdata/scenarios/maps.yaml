# A level from a map with solid tiles, a list property, a repeated id and a property whose type differs.
prefabs:
  Guard: {tags: [Guard], shape: {box: [16, 16]}, body: dynamic}
levels:
  keep: {file: maps.tmx, solid: Walls, bounds: map}
start: keep

scenarios:
  the tiles are a few solids:
    - tick: 1
    - expect: count_tagged('Wall') == 6
    - push: {entity: guard, velocity: [-60, 0]}
    - tick: 30
    - expect: position(guard).x > 22

  the objects are all there:
    - tick: 1
    - expect: count_tagged('Guard') == 2 and guard.depth + far.depth == 5
    - expect: len(guard.round) == 2 and guard.round[0] == far
