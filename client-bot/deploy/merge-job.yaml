# Joins the reports that swarm-job.yaml left, and judges the thresholds. Its log is the summary, and
# the Job fails when the run did. Apply it once every shard has ended.
apiVersion: batch/v1
kind: Job
metadata:
  name: backblast-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      containers:
        - name: merge
          image: registry.example.com/backblast-bots:2.0.0
          env:
            - name: RUN
              valueFrom:
                configMapKeyRef: {name: backblast-scenario, key: run}
          args:
            - merge
            - /reports/$(RUN)-shard-0.json
            - /reports/$(RUN)-shard-1.json
            - /reports/$(RUN)-shard-2.json
            - /reports/$(RUN)-shard-3.json
            - --json=/reports/$(RUN).json
            - --html=/reports/$(RUN).html
            - --junit=/reports/$(RUN).xml
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: reports, mountPath: /reports}
      volumes:
        - name: reports
          persistentVolumeClaim: {claimName: backblast-reports}
