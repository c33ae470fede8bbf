variable "change" {
  description = "A diff in changes/: risky, small, unowned or cut-short"
  default     = "risky"
}

variable "title" {
  default = "fix(auth): reject expired sessions"
}

variable "max_length" {
  description = "The longest description that the pull request may have"
  default     = 4000
}

# No model: it runs each skill's script, and its tokens and cost are made up.
host "scripted" {
  kind    = "command"
  command = ["go", "run", "${path.dir}/scripted-host/main.go"]
  format  = "events"
  default = true

  # A trial gets an empty home folder, in which Go would rebuild its standard library.
  env = { for name in ["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "GOCACHE"] : name => env(name, "") }
}

locals {
  # When a stage fails, these two put its reason and its partial output in the report.
  succeeded = ["json?.reason == null", "json?.partial_output == null"]
  request   = { title = var.title, max_length = var.max_length }
  one_line  = "Describe this change: ${jsonencode(merge(local.request, { style = "line" }))}"
}

# Every stage that counts must pass. A description that fell back is yellow, and may ship.
gate {
  green  = 1
  yellow = 1
  allow  = "yellow"
}

suite "pull request" {
  sequential = false # the saved values give the order

  case "diff analysis" {
    agent {
      skill  = "skills/diff-analysis"
      files  = { "change.diff" = "changes/${var.change}.diff" }
      prompt = "Sum up this diff: ${jsonencode({ diff_file = "change.diff" })}"
    }
    expect {
      schema = "stage.schema.json"
      json   = { status = "ok", step = "diff-analysis" }
      assert = local.succeeded
    }
    save_as = { analysis = "$.output" }
  }

  case "risk score" {
    agent {
      skill  = "skills/risk-score"
      prompt = "How risky is this change? ${jsonencode({ analysis = saved.analysis })}"
    }
    expect {
      schema = "stage.schema.json"
      json   = { status = "ok", step = "risk-score" }
      assert = local.succeeded
    }
    save_as = { risk = "$.output" }
  }

  # Two branches. `when` runs one of them, and saved.description is that one's.
  case "detailed description" {
    when = "saved.risk.score >= 60"
    agent {
      skill  = "skills/pr-description"
      prompt = "Describe this change: ${jsonencode(merge(local.request, { style = "detailed", analysis = saved.analysis, risk = saved.risk }))}"
    }
    expect {
      schema = "stage.schema.json"
      json   = { status = "ok", step = "pr-description" }
      assert = local.succeeded
    }
    save_as = { description = "$.output.body" }

    retry { attempts = 2 }
    fallback {
      agent {
        skill  = "skills/pr-description"
        prompt = local.one_line
      }
    }
  }

  case "brief description" {
    when = "saved.risk.score < 60"
    agent {
      skill  = "skills/pr-description"
      prompt = "Describe this change: ${jsonencode(merge(local.request, { style = "brief", analysis = saved.analysis, risk = saved.risk }))}"
    }
    expect {
      schema = "stage.schema.json"
      json   = { status = "ok", step = "pr-description" }
      assert = local.succeeded
    }
    save_as = { description = "$.output.body" }

    retry { attempts = 2 }
    fallback {
      agent {
        skill  = "skills/pr-description"
        prompt = local.one_line
      }
    }
  }

  case "test advice" {
    agent {
      skill  = "skills/test-advice"
      prompt = "Which tests does this change still need? ${jsonencode({ analysis = saved.analysis })}"
    }
    expect {
      schema = "stage.schema.json"
      json   = { status = "ok", step = "test-advice" }
      assert = local.succeeded
    }
    save_as = { untested = "$.output.untested" }
  }

  case "changelog line" {
    agent {
      skill  = "skills/changelog-line"
      prompt = "Write the changelog line: ${jsonencode({ title = var.title })}"
    }
    expect {
      schema = "stage.schema.json"
      json   = { status = "ok", step = "changelog-line" }
      assert = local.succeeded
    }
    save_as = { changelog = "$.output.line" }
  }

  case "reviewers" {
    optional = true
    agent {
      skill  = "skills/reviewers"
      files  = { CODEOWNERS = "changes/CODEOWNERS" }
      prompt = "Who should review this? ${jsonencode({ analysis = saved.analysis, owners_file = "CODEOWNERS" })}"
    }
    expect {
      schema = "stage.schema.json"
      json   = { status = "ok", step = "reviewers" }
      assert = local.succeeded
    }
    save_as = { reviewers = "$.output.reviewers" }
  }

  case "ready to open" {
    expect {
      assert = [
        "saved.description startsWith var.title",
        "saved.changelog startsWith '- '",
        "all(saved.untested, # in map(saved.analysis.files, .path))",
        "all(try(saved.reviewers, []), # startsWith '@')",
      ]
    }
  }
}
