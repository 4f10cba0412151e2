# Three Nolpan nodes on a three-server JetStream, behind HAProxy; see docs/cluster.md.
#   NATS_PASSWORD=... docker compose -f config/compose-cluster.yaml up --build
# On one machine this shows the shape; for real, give each node and each NATS server its own.
x-nats: &nats
  image: nats:2.10-alpine
  restart: unless-stopped
  entrypoint:
    - sh
    - -c
    - >-
      exec nats-server -js -sd /data -n "$$HOSTNAME" --user nolpan --pass "$$NATS_PASSWORD"
      --cluster_name nolpan --cluster nats://0.0.0.0:6222
      --routes nats://nats1:6222,nats://nats2:6222,nats://nats3:6222
  environment:
    NATS_PASSWORD: ${NATS_PASSWORD:?choose a password of letters and digits}

x-node: &node
  build: ..
  restart: unless-stopped
  depends_on: [nats1, nats2, nats3]
  environment:
    NOLPAN_CLUSTER: >-
      nats://nolpan:${NATS_PASSWORD}@nats1:4222,
      nats://nolpan:${NATS_PASSWORD}@nats2:4222,
      nats://nolpan:${NATS_PASSWORD}@nats3:4222
    NOLPAN_TRUSTED_PROXIES: 172.30.8.0/24

services:
  nats1: { <<: *nats, hostname: nats1, volumes: ["nats1:/data"] }
  nats2: { <<: *nats, hostname: nats2, volumes: ["nats2:/data"] }
  nats3: { <<: *nats, hostname: nats3, volumes: ["nats3:/data"] }
  node1: { <<: *node, volumes: ["node1:/data"] }
  node2: { <<: *node, volumes: ["node2:/data"] }
  node3: { <<: *node, volumes: ["node3:/data"] }
  balancer:
    image: haproxy:2.8-alpine
    restart: unless-stopped
    depends_on: [node1, node2, node3]
    ports: ["8080:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.8.0/24

volumes: { nats1: {}, nats2: {}, nats3: {}, node1: {}, node2: {}, node3: {} }
