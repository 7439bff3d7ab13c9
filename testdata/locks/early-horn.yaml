# goal: crossed => soft-lock use horn
# The horn sounds only once, and the ferryman listens for it only after he has been spoken to. Blown first, it is lost.
variables: {crossed: false}
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  bank_wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  bank_north1: {body: static, shape: {segment: [[200, -100], [200, -30]], radius: 2}}
  bank_south1: {body: static, shape: {segment: [[200, 30], [200, 100]], radius: 2}}
  horn: {at: [100, -45], interactable: {prompt: Blow}, scripts: [Horn]}
  ferryman: {at: [100, 45], interactable: {prompt: Talk}, scripts: [Ferryman]}
  boom: {at: [200, 0], shape: {box: [10, 64]}, body: static}
  ferry: {at: [330, 0], volume: {circle: 20}, scripts: [Ferry]}
trees:
  Horn:
    do:
      - wait_for: Interact
      - emit: HornBlown
      - despawn: self
  Ferryman:
    do:
      - wait_for: Interact
      - say: {who: Ferryman, text: Blow the horn and I will lift the boom.}
      - wait_for: HornBlown
      - disable: boom
  Ferry:
    do:
      - wait_for: Volume.Enter
      - set: {crossed: true}
