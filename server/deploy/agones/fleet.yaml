# Needs the image in a registry of yours, and the key:
#   kubectl create secret generic backblast-key --from-file=key
# Results leave a pod as JSON lines on standard output, for your log collector. keep-files.yaml keeps them, and
# recordings, on a volume.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: backblast
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      container: server
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 40000
          protocol: UDP
        - name: web # Agones lists it as web-udp and web-tcp, with the one number that a ticket needs.
          portPolicy: Dynamic
          containerPort: 4433
          protocol: TCPUDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 512 # The server sets this to its --max-players.
      eviction:
        safe: Never
      template:
        spec:
          terminationGracePeriodSeconds: 50 # More than 15 s longer than --drain-timeout.
          containers:
            - name: server
              image: registry.example.com/backblast:2.0.0
              args:
                - server
                - --agones
                - --max-players=512
                - --drain-timeout=30s
                - --web=0.0.0.0:4433
                - --web-origin=https://play.example.com # Where your page is.
              env:
                - name: POD_NAME # For the names of files.
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
              ports:
                - name: admin
                  containerPort: 9400
              resources:
                # No CPU limit: throttling stops the process for longer than a tick.
                requests:
                  cpu: "1"
                  memory: 512Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: key # The whole folder: a subPath mount would not follow a rotated key.
                  mountPath: /etc/backblast
                  readOnly: true
                - name: tmp # Netty unpacks its native libraries here.
                  mountPath: /tmp
          volumes:
            - name: key
              secret:
                secretName: backblast-key
            - name: tmp
              emptyDir: {}
