shared "house rules" {
  sequential = false

  case "says when to use it" {
    expect {
      assert = [
        "skill.description contains 'Use when'",
        "len(skill.description) <= 1024",
      ]
    }
  }

  case "is short" {
    expect { assert = ["len(split(skill.body, '\\n')) <= 500"] }
  }
}
