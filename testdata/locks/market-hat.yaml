# goal: in_town => soft-lock use pedlar; choose "A hat, for five"
# Ten gold buys the pass for eight or the hat for five. After the hat there is no way to afford the pass.
variables: {gold: 10, has_pass: false, has_hat: false, in_town: false}
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  market_wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  market_north1: {body: static, shape: {segment: [[200, -100], [200, -30]], radius: 2}}
  market_south1: {body: static, shape: {segment: [[200, 30], [200, 100]], radius: 2}}
  pedlar: {at: [100, -45], interactable: {prompt: Trade}, scripts: [Pedlar]}
  turnstile: {at: [200, 0], shape: {box: [10, 64]}, body: static, interactable: {prompt: Show pass}, scripts: [Turnstile]}
  square: {at: [330, 0], volume: {circle: 20}, scripts: [Square]}
trees:
  Pedlar:
    do:
      while: true
      do:
        - wait_for: Interact
        - ask:
            who: Pedlar
            text: What will it be?
            options:
              - text: A pass, for eight
                when: gold >= 8 and not has_pass
                do: {set: {gold: gold - 8, has_pass: true}}
              - text: A hat, for five
                when: gold >= 5 and not has_hat
                do: {set: {gold: gold - 5, has_hat: true}}
              - text: Nothing
  Turnstile:
    do:
      while: true
      do:
        - wait_for: Interact
        - if: has_pass
          then:
            disable: self
          else:
            say: No pass, no entry.
  Square:
    do:
      - wait_for: Volume.Enter
      - set: {in_town: true}
