# A load test over four pods. Each runs one shard and leaves its report on a shared volume, where
# merge-job.yaml joins them. docs/load-testing.md has the commands.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: backblast-reports
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: backblast-swarm
spec:
  completionMode: Indexed
  # Keep these two equal to the N in --shard, so that all shards run at once.
  completions: 4
  parallelism: 4
  # A failed shard still writes its report. It is not run again, and does not stop the others.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      # Many shared volumes, such as those on NFS, ignore fsGroup. Remove this if yours is writable already, or if your
      # namespace forbids root. Where the file server refuses too, the swarm says at once that it cannot write.
      initContainers:
        - name: own-reports
          image: registry.example.com/backblast-bots:2.0.0
          command: [sh, -c, "chown 10001:10001 /reports || true"]
          securityContext:
            runAsNonRoot: false
            runAsUser: 0
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL], add: [CHOWN]}
          volumeMounts:
            - {name: reports, mountPath: /reports}
      containers:
        - name: swarm
          image: registry.example.com/backblast-bots:2.0.0
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
            # Each run has files of its own, so that a shard which dies cannot pass off an older report as its own.
            - name: RUN
              valueFrom:
                configMapKeyRef: {name: backblast-scenario, key: run}
          args:
            - swarm
            - --scenario=/config/scenario.toml
            - --server=game.example.com:40000
            - --key-file=/secret/key
            - --shard=$(SHARD)/4
            - --run-id=$(RUN)
            - --threads=2
            - --json=/reports/$(RUN)-shard-$(SHARD).json
          resources:
            # No CPU limit: a throttled generator misses ticks.
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scenario, mountPath: /config, readOnly: true}
            - {name: key, mountPath: /secret, readOnly: true}
            - {name: reports, mountPath: /reports}
      volumes:
        - name: scenario
          configMap: {name: backblast-scenario}
        - name: key
          secret: {secretName: backblast-key}
        - name: reports
          persistentVolumeClaim: {claimName: backblast-reports}
