# What a matchmaker asks for to place one room of 16: a server in use that has the space, or else an empty one.
#   kubectl create -f allocation.yaml -o yaml
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # Agones sorts by the places that are free. So on the busiest node the fullest server is filled first, and the
  # emptier ones can run empty and be scaled down.
  priorities:
    - type: Counter
      key: players
      order: Ascending
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: backblast
      counters:
        players:
          minAvailable: 16
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: backblast
      counters:
        players:
          minAvailable: 16
  # Reserves the places, so that the next allocation cannot count on them too. Keep the three numbers equal.
  counters:
    players:
      action: Increment
      amount: 16
