prefabs:
  Guard:
    prefab: Base
    scripts: [Patrol]
