suite "orders" {
  case "look up the price" {
    http { url = "/products/A-1" }
    save_as = { price = "$.price" }
  }

  case "quote" {
    exec {
      dir     = skill.dir
      command = ["go", "run", "scripts/quote.go", saved.price, 12]
    }
    save_as = { quoted = "$.total" }
  }

  case "create" {
    http {
      method = "POST"
      url    = "/orders"
      json   = { sku = "A-1", qty = 12 }
    }
    expect {
      status = 201
      json   = { sku = "A-1", qty = 12 }
      assert = ["json.total == saved.quoted"] # the script and the API agree
    }
    save_as = { order_id = "$.id" }
  }

  case "read" {
    http { url = "/orders/${saved.order_id}" }
    expect { assert = ["json.id == saved.order_id"] }
  }

  case "cancel" {
    always = true
    http {
      method = "DELETE"
      url    = "/orders/${saved.order_id}"
    }
    expect { status = 204 }
  }
}

case "needs a token" {
  http {
    url     = "/orders"
    headers = { Authorization = null }
  }
  expect { status = 401 }
}

use "paging" {
  source = "../../../shared/rest.hcl"
  with   = { path = "/orders" }
}
