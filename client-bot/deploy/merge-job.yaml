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
          image: registry.example.com/backblast-bots:1.0.0
          args:
            - merge
            - /reports/shard-0.json
            - /reports/shard-1.json
            - /reports/shard-2.json
            - /reports/shard-3.json
            - --json=/reports/run.json
            - --html=/reports/run.html
            - --junit=/reports/run.xml
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: reports, mountPath: /reports}
      volumes:
        - name: reports
          persistentVolumeClaim: {claimName: backblast-reports}
