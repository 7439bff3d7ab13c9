# goal: escaped => soft-lock use key; use pantry_door
# There is one key and two doors that each use it up: spent on the empty pantry, it is gone for the front door.
variables: {keys: 0, escaped: false}
entities:
  hero: {at: [300, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  cottage_wall: {body: static, shape: {segment: [[0, -100], [600, -100], [600, 100], [0, 100], [0, -100]], radius: 2}}
  cottage_north1: {body: static, shape: {segment: [[200, -100], [200, -30]], radius: 2}}
  cottage_south1: {body: static, shape: {segment: [[200, 30], [200, 100]], radius: 2}}
  cottage_north2: {body: static, shape: {segment: [[400, -100], [400, -30]], radius: 2}}
  cottage_south2: {body: static, shape: {segment: [[400, 30], [400, 100]], radius: 2}}
  key: {at: [300, -45], interactable: {prompt: Take}, scripts: [Key]}
  pantry_door: {at: [200, 0], shape: {box: [10, 64]}, body: static, interactable: {prompt: Unlock}, scripts: [Door]}
  front_door: {at: [400, 0], shape: {box: [10, 64]}, body: static, interactable: {prompt: Unlock}, scripts: [Door]}
  garden: {at: [530, 0], volume: {circle: 20}, scripts: [Garden]}
trees:
  Key:
    do:
      - wait_for: Interact
      - set: {keys: keys + 1}
      - despawn: self
  Door:
    do:
      while: true
      do:
        - wait_for: Interact
        - if: keys > 0
          then:
            - set: {keys: keys - 1}
            - disable: self
          else:
            say: Locked.
  Garden:
    do:
      - wait_for: Volume.Enter
      - set: {escaped: true}
