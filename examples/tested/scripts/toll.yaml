entities:
  hero:
    external: true
    shape:
      circle: 8
  gate:
    at: [20, 0]
    interactable:
      prompt: Pay the toll
    scripts: [Toll]

trees:
  Toll:
    do:
      while: true
      do:
        - wait_for: Interact
        - selector:
            - sequence:
                - pay:
                    coins: 3
                - log: Pass
            - log: Only ${coins()} coins

scenarios:
  five coins pay the toll once:
    - repeat: 2
      do:
        - interact: hero
        - tick: 1
    - expect_log: [Pass, Only 2 coins]
    - expect: coins() == 2
