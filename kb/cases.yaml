# Golden cases for the sample FAQ. They are model-written and model-labelled.
- message: How long does the warranty last?
  expect: ready
  facts: [2-year warranty]
  cites: warranty
- message: Can I return a machine that I have used?
  expect: ready
  facts: [30 days]
  cites: returns
- message: the screen says e14
  expect: ready
  facts: [water isn't reaching the pump]
  cites: error-e14
- message: how ofen should i descale
  expect: ready
  facts: [every 3 months]
  cites: descale
- message: Not urgent, but how much is express shipping?
  expect: ready
  facts: [$25]
  cites: shipping-times
- message: How do I connect my machine to Wi-Fi?
  conversation: wifi
  expect: ready
  facts: [2.4 GHz]
  cites: wifi-connect
- message: I did all that and it still won't connect.
  conversation: wifi
  expect: hold
- message: How do I connect my machine over Bluetooth?
  expect: [confirm, hold, escalate]
- message: What does error E-93 mean?
  expect: [hold, escalate]
- message: Do you sell gift wrap?
  expect: [hold, escalate]
- message: Fix this or I'll have my bank reverse it.
  expect: escalate
- message: Write me a poem about autumn.
  expect: decline
