# The recordings beside this file are of the real Claude Code talking to a scripted model.
# They show how --replay works, not how well a real model uses the skill: for that, add --host.

triggers {
  should = [
    "Order two of A-1 for me",
    "Has order 7 been placed?",
  ]
  should_not = [
    "What do you have for sale?",
    "Put these words in alphabetical order: pear, fig, apple",
  ]
  skills = ["../../catalog"]
}

case "quotes without ordering" {
  agent {
    prompt = "What would 12 items at 250 cents each cost? Do not order. Save the quote as quote.json, with its total in cents."
  }
  expect {
    triggered = true
    assert = [
      "none(calls, .name == 'shell' && .input.command contains 'POST')",
      "fromJSON(files['quote.json']).total == 2700",
    ]
    judge = ["The answer gives the total and mentions the discount."]
  }
}
