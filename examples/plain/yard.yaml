# The guard paces, and slides round the pillar. Bump into him three times, and he leaves.
variables: {bumps: 0}
entities:
  hero: {external: true, tags: [Player]}
  pillar: {at: [330, 255], shape: {circle: 40}, body: static}
  guard: {at: [480, 240], shape: {circle: 12}, scripts: [Guard]}
trees:
  Guard:
    do:
      - race:
          - while: true
            do:
              - walk: {entity: self, to: [200, 240], speed: 80}
              - walk: {entity: self, to: [480, 240], speed: 80}
          - while: bumps < 3
            do:
              - wait_for: Collision.Begin
              - if: event.other == hero
                then:
                  - set: {bumps: bumps + 1}
                  - say: {who: Guard, text: "Watch it! That makes ${bumps}."}
      - walk: {entity: self, to: [700, 100], speed: 200}
      - despawn: self
