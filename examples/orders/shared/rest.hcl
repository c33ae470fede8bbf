# How every list in this API must page.
shared "paging" {
  variable "path" {
    type        = string
    description = "A list with at least two items"
  }

  case "first page" {
    http {
      url   = var.path
      query = { limit = 1 }
    }
    expect { assert = ["len(json.items) == 1", "json.next != null"] }
    save_as = {
      first = "$.items[0].id"
      next  = "$.next"
    }
  }

  case "next page" {
    http { url = saved.next }
    expect { assert = ["json.items[0].id != saved.first"] }
  }

  case "bad limit" {
    for_each = toset(["0", "many"])
    http {
      url   = var.path
      query = { limit = each.value }
    }
    expect {
      status   = 400
      contains = "limit"
    }
  }
}
