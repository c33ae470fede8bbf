# These cases are pending until you pick a host: skilltest run --host claude-code

triggers {
  should = [
    "Add tests for price.py",
    "Scaffold tests for everything in src/",
    "Write unit tests for slug.js",
  ]
  should_not = [
    "Why does my test suite take ten minutes to run?",
    "Scaffold a new React app",
  ]
}

case "writes skeletons, and does not call them passing" {
  agent {
    prompt = "Scaffold tests for price.py. Only the skeletons; I will fill them in."
    files  = { "price.py" = "fixtures/price.py" }
  }
  expect {
    triggered = true
    files     = ["tests/test_price.py"]
    assert = [
      "files['tests/test_price.py'] contains 'def test_gross_boundary'",
      "files['tests/test_price.py'] contains 'pytest.mark.skip'",
    ]
    judge = ["The answer says that the tests are skipped or unfinished, and not that they pass."]
  }
}

case "finishes the tests" {
  agent {
    prompt = "Write unit tests for price.py."
    files  = { "price.py" = "fixtures/price.py" }
  }
  expect {
    triggered = true
    assert = [
      "files['tests/test_price.py'] not contains 'TODO'",
      "files['tests/test_price.py'] contains 'negative'",
    ]
    check { command = ["python3", "-m", "pytest", "-q", "tests"] }
  }
}
