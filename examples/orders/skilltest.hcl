# Every spec below this folder sees what stands here.

variable "api_key" {
  description = "The key that the example server is started with"
  default     = "example-shop-key"
}

service "api" {
  dir     = "server"
  command = ["go", "run", "main.go"]
  env     = { SHOP_API_KEY = var.api_key }
  ready   = "/health"
}

defaults {
  http {
    base_url = service.api.url
    headers  = { Authorization = "Bearer ${saved.token}" }
  }
}

# It runs once. Every request that takes the default header waits for it.
case "login" {
  http {
    url  = "/sessions"
    json = { api_key = var.api_key }
  }
  expect { status = 201 }
  save_as = { token = "$.token" }
}

use "house rules" {
  source     = "shared/house.hcl"
  each_skill = true
}

# Each skill is graded by itself.
gate {
  green  = 1
  yellow = 0.8
}
