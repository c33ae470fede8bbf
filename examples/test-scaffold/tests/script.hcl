# The commands that SKILL.md tells an agent to run. They need skilltest and python3 on PATH.

suite "steps" {
  for_each = {
    "price.py" = "test_price.py"
    "slug.js"  = "slug.test.js"
  }

  case "scaffold" {
    exec {
      command = ["skilltest", "scaffold", "${path.dir}/fixtures/${each.key}", "--out", "."]
      dir     = tmp
    }
    expect {
      contains = ["created ${each.value}"]
      files    = [each.value]
    }
  }

  case "a second run adds nothing" {
    exec {
      command = ["skilltest", "scaffold", "${path.dir}/fixtures/${each.key}", "--out", ".", "--no-verify"]
      dir     = tmp
    }
    expect { contains = ["unchanged"] }
  }

  case "three skeletons are left" {
    exec { command = ["python3", "${skill.dir}/scripts/unfinished.py", "${tmp}/${each.value}"] }
    expect { matches = ["(?m)^3 unfinished"] }
  }
}

case "a missing test file is not a finished one" {
  exec { command = ["python3", "${skill.dir}/scripts/unfinished.py", "missing.py"] }
  expect {
    exit_code = 2
    assert    = ["stderr contains 'missing.py'"]
  }
}
