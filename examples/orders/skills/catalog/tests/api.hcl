case "product" {
  http { url = "/products/A-1" }
  expect {
    headers = { Content-Type = "application/json" }
    schema = {
      type       = "object"
      required   = ["id", "name", "price"]
      properties = { price = { type = "integer", minimum = 1 } }
    }
  }
}

case "unknown product" {
  http { url = "/products/Z-9" }
  expect { status = 404 }
}

use "paging" {
  source = "../../../shared/rest.hcl"
  with   = { path = "/products" }
}
