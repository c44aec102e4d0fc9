# Keeps two empty servers Ready. Occupied ones are Allocated, and Agones never scales those down.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: backblast
spec:
  fleetName: backblast
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
