# A save holds neither the town nor any of its entities, and the town must stay unloaded under a new name.
start: [town]
levels:
  town: {start: Welcome}
trees:
  Welcome: [{log: Welcome to town}]
scenarios:
  the town is left:
    - tick: 1
    - unload: town
    - tick: 2
    - expect_log: [Welcome to town]
