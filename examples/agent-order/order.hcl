# An agent places an order through a service, and the API then proves that it did.

service "api" {
  dir     = "../orders/server"
  command = ["go", "run", "main.go"]
  env     = { SHOP_API_KEY = "example-shop-key" }
  ready   = "/health"
}

defaults {
  http {
    base_url = service.api.url
    headers  = { Authorization = "Bearer ${saved.token}" }
  }
}

case "login" {
  http {
    url  = "/sessions"
    json = { api_key = "example-shop-key" }
  }
  expect { status = 201 }
  save_as = { token = "$.token" }
}

case "the agent orders" {
  agent {
    skill  = "../orders/skills/orders"
    prompt = "Order two of A-1. I confirm. End your answer with the order, as a JSON block."
    env    = { SHOP_URL = service.api.url, SHOP_TOKEN = saved.token }
  }
  expect {
    triggered = true
    tools     = ["shell"]
  }
  save_as = { order_id = "$.id" }
}

case "the order is there" {
  http { url = "/orders/${saved.order_id}" }
  expect { json = { sku = "A-1", qty = 2 } }
}
